"""`python -m conceptree_app` is the `conceptree` command."""

from conceptree_app.cli.main import app

if __name__ == "__main__":
    app(prog_name="conceptree")
