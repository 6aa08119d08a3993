#!/bin/sh
# Double-click this file to start Dealer Assist. If macOS will not open it, see docs/install.md.
run=$(dirname -- "$0")/run
if [ ! -f "$run" ]; then
    echo "This file must stay with the rest of its folder." >&2
    echo "Unpack the whole ZIP file, and start it from there." >&2
    exit 1
fi
exec sh "$run" double-click "$@"
