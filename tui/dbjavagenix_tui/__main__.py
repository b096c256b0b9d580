from dbjavagenix_tui.cli.main import main

main()
