//go:build unix

package background

import (
	"os/exec"
	"syscall"
)

// startDetached starts a command at a low priority, in a session of its own, which no closing terminal ends.
func startDetached(command *exec.Cmd) error {
	const nice = 10
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := command.Start(); err != nil {
		return err
	}
	_ = syscall.Setpriority(syscall.PRIO_PGRP, command.Process.Pid, nice) // it works at any priority
	return nil
}
