from dealerassist.cli import main

main()
