#!/bin/sh
# Runs `brain` from PATH or from uv's and pipx's folder, which a desktop app's PATH often lacks.
PATH="$PATH:$HOME/.local/bin"
if [ "$1" = hook ]; then
    command -v brain >/dev/null && brain "$@"
    exit 0
fi
command -v brain >/dev/null && exec brain "$@"
echo "The central-brain plugin needs the brain command. Install Central Brain, then restart." >&2
exit 1
