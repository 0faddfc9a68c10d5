package sessions

import (
	"errors"

	"archie/internal/agent"
)

// UnreadableDatabases returns an error for each database whose sessions cannot be listed.
func (f *Finder) UnreadableDatabases() (faults []*ReadError) {
	for _, root := range f.Roots() {
		faults = append(faults, faultsIn(root)...)
	}
	for _, folder := range f.ExtraFolders() {
		for _, a := range f.Agents {
			for _, path := range append(rootsBelow(a, folder), folder) {
				for _, fault := range faultsIn(Root{a, path}) {
					if !errors.Is(fault, agent.ErrNotTranscript) { // here it can be any program's
						faults = append(faults, fault)
					}
				}
			}
		}
	}
	return faults
}

func faultsIn(root Root) (faults []*ReadError) {
	store, ok := root.Agent.(agent.Store)
	if !ok {
		return nil
	}
	for _, database := range store.Databases(root.Path) {
		if _, err := store.Sessions(database); err != nil {
			faults = append(faults, &ReadError{database, err})
		}
	}
	return faults
}
