# The .deb. scripts/package runs nfpm in the folder that it makes each Linux archive from.
name: archie
version: ${VERSION}
arch: ${ARCH}
section: devel
maintainer: The archie authors
license: MIT
description: |
  Find the answers that are already in a coding agent's sessions
  archie indexes every question in a session with a pointer to its answer,
  with no model and no network.
contents:
  - { src: archie, dst: /usr/bin/archie }
  - { src: man/*.1.gz, dst: /usr/share/man/man1/ }
  - { src: completions/archie.bash, dst: /usr/share/bash-completion/completions/archie }
  - { src: completions/_archie, dst: /usr/share/zsh/vendor-completions/_archie }
  - { src: completions/archie.fish, dst: /usr/share/fish/vendor_completions.d/archie.fish }
  - { src: LICENSE, dst: /usr/share/doc/archie/copyright }
  - { src: NOTICES, dst: /usr/share/doc/archie/NOTICES }
  - { src: README.md, dst: /usr/share/doc/archie/README.md }
  - { src: CHANGELOG.md, dst: /usr/share/doc/archie/CHANGELOG.md }
  - { src: docs/*, dst: /usr/share/doc/archie/docs/ }
