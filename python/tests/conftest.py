import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LIFEGIF_UPDATE", raising=False)
    # Pictures of differences go there.
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
