import json

from tests.support.server import installation


def test_each_rotation_adds_a_root_and_a_mistyped_folder_is_refused(tmp_path):
    with installation(tmp_path, services=False) as site:
        assert site.run("rotate-keys").returncode == 2
        (site.data_dir / "keys").mkdir(parents=True)

        first, second = (
            json.loads(site.run("rotate-keys", "--format", "json").stdout)["roots"] for _ in "12"
        )

    assert second[:-1] == first
    assert second[-1] not in first
