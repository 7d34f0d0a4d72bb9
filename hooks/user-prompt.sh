#!/bin/sh
# Hands the host's UserPromptSubmit payload to `brain hook`. It exits 0 whatever happens.
case $0 in */*) here=${0%/*} ;; *) here=. ;; esac
# The installation that ships this file, a checkout's environment, PATH, then uv's and pipx's folder.
for brain in "$here/../../../../../../bin/brain" "$here/../.venv/bin/brain" \
    "$(command -v brain)" "$HOME/.local/bin/brain"; do
    case $brain in "$here/../../"*) [ -f "$here/../../__main__.py" ] || continue ;; esac
    case $brain in "$here/../.venv/"*) [ -f "$here/../central_brain/__main__.py" ] || continue ;; esac
    if [ -f "$brain" ] && [ -x "$brain" ]; then
        "$brain" hook "$@"
        break
    fi
done
exit 0
