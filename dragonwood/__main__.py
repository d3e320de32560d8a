from dragonwood.cli.main import main

main()
