from teacup.cli import main

main()
