from typer.testing import CliRunner

from conceptree_app.cli.main import app


def conceptree(*arguments, status=0):
    result = CliRunner().invoke(app, [str(each) for each in arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result
