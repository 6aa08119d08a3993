"""The bundle's entry point. With no Python beside it, it is also what runs the voice's child processes."""

import runpy
import sys

from dealerassist.voice.child import PROGRAM_FLAG

if sys.argv[1:2] == [PROGRAM_FLAG]:
    runpy.run_module(sys.argv[2], run_name="__main__")
else:
    from dealerassist.cli import main

    main()
