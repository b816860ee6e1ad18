"""python -m live [--rehearse | --sweep] [pytest's options, such as -k NAME or -n 4]"""

import argparse
import os
import sys

from harness import live_config


def main() -> int:
    parser = argparse.ArgumentParser("python -m live", usage=__doc__, allow_abbrev=False)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--rehearse", action="store_true", help="meet the stand-in on loopback")
    mode.add_argument("--sweep", action="store_true", help="remove what any run has left")
    parser.add_argument("--only", choices=["probes", "e2e"])
    asked, options = parser.parse_known_args()
    os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
    if not asked.rehearse:
        live_config.load_or_exit()

    # These need the tools, which the check above does not.
    from harness.processes import interrupt_once
    from live import rehearsal, run

    interrupt_once()
    if asked.sweep:
        return run.sweep_every_run(live_config.load())
    if not asked.rehearse:
        return run.run(os.environ, asked.only, options)
    with rehearsal.stand_in() as (_, environment):
        return run.run(environment, asked.only, options)


sys.exit(main())
