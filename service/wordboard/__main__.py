from wordboard.cli import main

main()
