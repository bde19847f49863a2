import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import free_port

PASSWORD = "s3cret/p@ss w0rd"


@pytest.fixture(scope="module")
def postgres():
    """A server of its own on loopback, with a publisher who is no superuser, and an analyst."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    if not (initdb := next(filter(None, found), None)):
        pytest.skip("PostgreSQL's server is not installed")
    programs, port = Path(initdb).resolve().parent, free_port()
    user = "postgres" if os.geteuid() == 0 else None

    def run(*command):
        return subprocess.run(command, user=user, cwd=folder, check=True, capture_output=True, text=True).stdout.strip()

    def psql(query):
        return run(
            programs / "psql", "-h", folder, "-p", str(port), "-U", "admin", "-At", "-d", "postgres", "-c", query
        )

    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        run(
            programs / "initdb",
            "-D",
            "data",
            "-U",
            "admin",
            "-E",
            "utf8",
            "--no-sync",
            "--auth-host=scram-sha-256",
            "--auth-local=trust",
        )
        options = f"-p {port} -k {folder} -c listen_addresses=127.0.0.1 -c fsync=off"
        run(programs / "pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")
        try:
            psql(f"create role publisher login password '{PASSWORD}'; grant create on database postgres to publisher")
            psql("create role analyst login password 'analyst'")
            yield SimpleNamespace(
                psql=psql,
                url=f"postgresql://publisher:s3cret%2Fp%40ss%20w0rd@127.0.0.1:{port}/postgres",
                analyst_url=f"postgresql://analyst:analyst@127.0.0.1:{port}/postgres",
            )
        finally:
            run(programs / "pg_ctl", "-D", "data", "-m", "immediate", "stop")
