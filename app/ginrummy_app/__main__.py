"""The way in. It imports nothing itself, so that Ctrl-C is quiet from the first moment."""


def main() -> None:
    try:
        from ginrummy_app.main import run

        run()
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
