"""Runs inside the sandbox: starts a command at a terminal, answers its question, and prints the question.

The arguments are the last word of the question, a word that shows the answer was taken, and the command.
"""

import os
import pty
import select
import signal
import sys

question, end, *command = sys.argv[1:]
child, terminal = pty.fork()
if child == 0:
    os.execvp(command[0], command)
shown = b""
while question.encode() not in shown:
    shown += os.read(terminal, 65536)
sys.stdout.buffer.write(shown)
while end.encode() not in shown:
    if select.select([terminal], [], [], 0.5)[0]:
        shown += os.read(terminal, 65536)
    else:
        os.write(terminal, b"\r")  # A prompt ignores the keys that come too soon.
os.kill(child, signal.SIGKILL)
