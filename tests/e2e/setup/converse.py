"""usage: converse.py COMMAND... <SCRIPT

Runs the command on a pseudo-terminal. Each line of the script is `PROMPT => ANSWER`: the next
prompt must match that regular expression. The answers ^C and ^D are those keys. Prints what the
terminal showed, and exits as the command did.
"""

import os
import pty
import re
import select
import sys

PATIENCE_SECONDS = 600


def read_prompt(terminal: int) -> str:
    """Returns the output up to a prompt, or up to the command's end."""
    shown = b""
    while not shown.endswith(b": "):
        assert select.select([terminal], [], [], PATIENCE_SECONDS)[0], f"stuck after {shown!r}"
        try:
            block = os.read(terminal, 65536)
        except OSError:
            break
        if not block:
            break
        shown += block
    text = shown.decode().replace("\r\n", "\n")
    print(text, end="")
    return text


def main() -> int:
    script = [line.partition(" =>") for line in sys.stdin.read().splitlines()]
    child, terminal = pty.fork()
    if child == 0:
        os.execvp(sys.argv[1], sys.argv[1:])
    for pattern, _, answer in script:
        prompt = read_prompt(terminal).rpartition("\n")[2]
        assert re.match(pattern, prompt), f"expected '{pattern}', got '{prompt}'"
        keys = {"^C": "\x03", "^D": "\x04"}.get(answer.strip(), answer.strip() + "\n")
        os.write(terminal, keys.encode())
    rest = read_prompt(terminal)
    assert not rest.endswith(": "), f"a question too many: {rest}"
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return 128 - status if status < 0 else status


sys.exit(main())
