"""What stands in a host's way."""

from teacup.wording.language import N_, Message

SENTENCES: dict[str, Message] = {
    "backup-is-the-database": N_("%(file)s is the lab's own database. Save to another name."),
    "backup-would-overwrite": N_(
        "%(file)s is already there, and is not a Teacup backup. Save to another name."
    ),
    "backup-of-postgres": N_(
        "This lab is in PostgreSQL, which has a command for that: %(command)s"
    ),
    "not-a-backup": N_("%(file)s is not a Teacup backup."),
    "database-in-use": N_("%(file)s already holds a lab. Make a new database for this one."),
    "database-not-utf8": N_("%(file)s is not in UTF-8. Make one with ENCODING 'UTF8'."),
    "database-unusable": N_("%(file)s cannot be used (%(cause)s)."),
    "bad-database-url": N_("The database URL cannot be read. It should be like %(example)s"),
    "database-newer": N_("%(file)s was made by a newer Teacup. Update Teacup to use it."),
    "no-such-teacher": N_("No teacher is called “%(name)s”. This lab's teachers: %(teachers)s."),
    "no-teachers": N_("No teacher is called “%(name)s”. This lab has no teachers yet."),
    "backup-damaged": N_("%(file)s is damaged: part of it is missing or wrong. Use another copy."),
    "no-lab": N_("There is no lab in %(folder)s. Name its folder with --data."),
    "already-running": N_("Teacup is already running on %(folder)s. Stop it first."),
    "cannot-copy": N_("%(file)s cannot be copied (%(cause)s)."),
}
