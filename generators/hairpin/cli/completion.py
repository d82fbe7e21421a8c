"""`hairpin completion`."""

import argparse

from argcomplete.shell_integration import shellcode

_EXAMPLES = """\
examples (put the line in your shell's start-up file):
  eval "$(hairpin completion bash)"
  eval "$(hairpin completion zsh)"
  hairpin completion fish | source
  hairpin completion powershell | Out-String | Invoke-Expression
"""


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = _EXAMPLES
    parser.add_argument("shell", choices=("bash", "zsh", "fish", "powershell"))
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    print(shellcode(["hairpin"], shell=arguments.shell))
    return 0
