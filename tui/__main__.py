from tui.cli import main

if __name__ == "__main__":  # the app's worker process imports this module again
    main()
