package background

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// startDetached starts a command at a low priority, with no console.
func startDetached(command *exec.Cmd) error {
	const flags = windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP | windows.BELOW_NORMAL_PRIORITY_CLASS
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: flags}
	return command.Start()
}
