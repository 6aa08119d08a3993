#!/bin/sh
# If you can read this in an editor, close it, right-click the file and choose "Run as a Program".
# If there is no such choice, first allow it to run as a program, under Properties.
self=$(readlink -f -- "$0")

start() {
    if [ ! -f "${self%/*}/run" ]; then
        echo "This file must stay with the rest of its folder." >&2
        echo "Unpack the whole ZIP file, and start it from there." >&2
        exit 1
    fi
    exec sh "${self%/*}/run" double-click "$@"
}

if [ -t 0 ]; then
    (start "$@") && exit
    # The window would close before the reason could be read.
    printf '\nPress Enter to close this window. ' >&2
    read -r _
    exit 1
elif [ -z "${DISPLAY-}${WAYLAND_DISPLAY-}" ]; then
    start "$@"
fi

# A file manager gives no terminal, and the progress and the password need one.
for terminal in "x-terminal-emulator -e" xdg-terminal-exec "gnome-terminal --" "ptyxis --" "konsole -e" \
    "xfce4-terminal -x" "mate-terminal -x" "lxterminal -e" "xterm -e"; do
    # shellcheck disable=SC2086
    command -v "${terminal%% *}" >/dev/null && exec $terminal sh "$self" "$@"
done

notify-send "Dealer Assist is starting" "The first start takes a few minutes." 2>/dev/null
log=$(mktemp --tmpdir dealerassist-XXXXXX.txt)
if (start "$@") 2>"$log"; then
    rm "$log"
else
    cat "$log" >&2
    xdg-open "$log"
    exit 1
fi
