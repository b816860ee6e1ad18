"""Faults of the setup, found once and early so that none passes for a refuted assumption."""

from harness.live_account import LiveAccount
from live.lab import Lab


class NotReadyError(Exception):
    pass


def check_access(account: LiveAccount) -> None:
    """Makes nothing."""
    config = account.config
    if not account.scalar("SELECT CURRENT_WAREHOUSE()"):
        raise NotReadyError(f"the role cannot use the warehouse {config.warehouse}.")
    account.sql(f"SHOW SCHEMAS IN DATABASE {config.database}")
    account.aws("s3").list_objects_v2(Bucket=config.bucket, Prefix=account.prefix)
    if config.admin_role:
        account.administer("SELECT CURRENT_ROLE()")


def check_wiring(account: LiveAccount) -> None:
    config = account.config
    lab = Lab.make(account)
    lab.stage()
    lab.put("ready.csv", "1\n")
    if not lab.sql("LIST @FILES"):
        raise NotReadyError(f"Snowflake does not see a file that was put in {config.bucket}.")

    lab.sql("CREATE TABLE LANDED (V VARCHAR)")
    lab.sql(f"CREATE PIPE LOADER AUTO_INGEST = TRUE AS COPY INTO {lab.schema}.LANDED FROM @FILES")
    (pipe,) = account.shown("PIPES")
    queue = pipe["notification_channel"]
    rules = account.aws("s3").get_bucket_notification_configuration(Bucket=config.bucket)
    if not any(
        rule["QueueArn"] == queue
        and "s3:ObjectCreated:*" in rule["Events"]
        and all(
            each["Name"].lower() == "prefix" and account.prefix.startswith(each["Value"])
            for each in rule.get("Filter", {}).get("Key", {}).get("FilterRules", [])
        )
        for rule in rules.get("QueueConfigurations", [])
    ):
        raise NotReadyError(
            f"give the bucket {config.bucket} a rule that sends s3:ObjectCreated:* "
            f"for the prefix firn_live_ to the queue {queue}"
        )
