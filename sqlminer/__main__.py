"""The process around the command line. It imports little until it can answer Ctrl-C."""

import os
import sys


def main() -> None:
    signals: list[int] = []

    def stop(number: int, frame: object) -> None:
        signals.append(number)
        raise KeyboardInterrupt

    try:
        import signal

        # A scheduler stops a job with SIGTERM, which deserves the same cleaning up as Ctrl-C.
        for number in (signal.SIGINT, signal.SIGTERM):
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, stop)
        try:
            _run()
        finally:
            for number in (signal.SIGINT, signal.SIGTERM):  # only tidying up is left
                signal.signal(number, signal.SIG_IGN)
    except BaseException as error:
        # A library that is interrupted while it loads may raise an error of its own.
        if not isinstance(error, SystemExit) and (signals or isinstance(error, KeyboardInterrupt)):
            print("Stopped.", file=sys.stderr)
            sys.exit(130)
        if not isinstance(error, OSError):
            raise
        # Python would try again at exit to write what is left.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        place = error.filename or "the output or a temporary file"
        sys.exit(f"Error: {error.strerror or error} ({place!a}). Check the space and the rights there, and in TMPDIR.")


def _run() -> None:
    import atexit
    import gc

    from sqlminer.cli import commands

    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    # One run makes little garbage but many long-lived objects, and looking them over takes a tenth of a small job.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        commands(prog_name="sqlminer")
    finally:
        sys.stdout.flush()


if __name__ == "__main__":
    main()
