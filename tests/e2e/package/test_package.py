"""`make install`, `make deb` and deploy/, with the binary under test. The system is not changed."""

import re
import shutil
from pathlib import Path

import pytest
import yaml

from harness import ROOT
from harness.firn import binary
from harness.installed import copy_pinned_duckdb, files_become_rows, new_user, run


@pytest.fixture
def make(tmp_path):
    build = tmp_path / "build"
    build.mkdir()
    shutil.copy(binary(), build / "firn")
    return lambda *words: run(
        *("make", "-C", ROOT, f"BUILD={build}", "--old-file", build / "firn", *words),
        DPKG_DEB_COMPRESSOR_LEVEL="0",
    )


def files_in(folder):
    return sorted(str(each.relative_to(folder)) for each in folder.rglob("*") if each.is_file())


def test_uninstall_takes_away_what_install_put(make, tmp_path):
    root = tmp_path / "a root"
    make("install", f"DESTDIR={root}", "PREFIX=/opt")
    assert files_in(root) == [
        "opt/bin/firn",
        "opt/share/bash-completion/completions/firn",
        "opt/share/fish/vendor_completions.d/firn.fish",
        "opt/share/man/man1/firn.1",
        "opt/share/zsh/site-functions/_firn",
    ]
    assert (root / "opt/share/zsh/site-functions/_firn").read_text().startswith("#compdef firn")

    (root / "opt/bin/other").touch()
    make("uninstall", f"DESTDIR={root}", "PREFIX=/opt")
    assert files_in(root) == ["opt/bin/other"]


def test_the_manual_says_all_that_help_does(make, tmp_path):
    page = tmp_path / "build/firn.1"
    make(str(page))
    assert run("groff", "-man", "-Tutf8", "-ww", "-z", page) == ""

    manual = " ".join(run("groff", "-man", "-Tascii", "-P-cbou", "-rLL=400n", page).split())
    names = re.findall(r"^  (\w+(?: \w+)?)  ", run(binary(), "help"), re.MULTILINE)
    assert {"init", "tokens create"} <= set(names)
    for words in [*(["help", *name.split()] for name in names), ["serve", "--help"]]:
        for line in re.findall(r"^  (.*)", run(binary(), *words), re.MULTILINE):
            line = re.sub(r" \[FLAG...]$|^--\S+, (?=FIRN_)|(?<=[A-Z_]) \(\S+\)$", "", line)
            assert " ".join(line.split()) in manual


def test_the_unpacked_package_takes_files_to_rows(make, tmp_path):
    make("deb")
    (package,) = (tmp_path / "build").glob("firn_*.deb")
    assert re.search(r"libpq5 \(>= ", run("dpkg-deb", "--field", package, "Depends"))

    with new_user() as user:
        run("dpkg-deb", "--extract", package, user.home / "root")
        (user.home / "bin").symlink_to("root/usr/bin")

        def follow(command):
            prefix = re.search(r" -p ~/(\S+)", command)[1]
            user.shell(f"mkdir -p {prefix}")
            copy_pinned_duckdb(user.home / prefix)

        files_become_rows(user, follow, usual_port=False)


def test_the_deployment_files_name_only_real_settings():
    known = set(re.findall(r"FIRN_\w+", run(binary(), "serve", "--help")))
    files = [ROOT / "Dockerfile", *filter(Path.is_file, (ROOT / "deploy").rglob("*"))]
    used = {name for each in files for name in re.findall(r"FIRN_\w+", each.read_text())}
    assert "FIRN_DRAIN_TIMEOUT" in used
    assert used <= known


def test_a_pod_outlasts_its_drain_answers_its_probes_and_needs_no_disk(bare_firn):
    folder = ROOT / "deploy/kubernetes"
    pod = yaml.safe_load((folder / "deployment.yaml").read_text())["spec"]["template"]["spec"]
    (container,) = pod["containers"]
    drain = re.search(r"FIRN_DRAIN_TIMEOUT=(\d+)s", (folder / "kustomization.yaml").read_text())[1]
    pause = container["lifecycle"]["preStop"]["exec"]["command"][1]
    assert pod["terminationGracePeriodSeconds"] > int(pause) + int(drain)

    for probe in ("startupProbe", "livenessProbe", "readinessProbe"):
        bare_firn.api.get(container[probe]["httpGet"]["path"]).expect(200)
    assert not Path(bare_firn.settings["FIRN_DATA_DIR"]).exists()
