/* `firn backup` and `firn restore`. They find the database as `firn serve` does. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "files.h"
#include "firn/base/text.h"
#include "firn/serve/serve.h"
#include "firn/store/dump.h"
#include "firn/store/private.h"
#include "settings.h"

static Status read_arguments(Ctx *cx, char *const *arguments, Settings *settings)
{
    if (!*arguments || text_starts(*arguments, "-"))
        return FAIL_HINT(cx, ERR_MALFORMED, "Flags of firn serve may follow it.",
                         "Name the backup's file.");
    return settings_read(cx, arguments + 1, settings);
}

static Status write_dump(Ctx *cx, int file, const void *url)
{
    return dump_write(cx, url, file);
}

Status backup(Ctx *cx, char *const *arguments)
{
    Settings settings;
    TRY(read_arguments(cx, arguments, &settings));
    const char *url = settings.database_url;
    if (!url)
        TRY(private_postgres_reach(cx, settings.data_dir, &url));
    TRY(file_write(cx, *arguments, write_dump, url));
    printf("The database is saved in %s. Its secrets open only with the master key, which is not "
           "in it.\n",
           *arguments);
    return OK;
}

Status restore(Ctx *cx, char *const *arguments)
{
    Settings settings;
    TRY(read_arguments(cx, arguments, &settings));
    int file = open(*arguments, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return FAIL(cx, ERR_NOT_FOUND, "Cannot read %s: %s.", *arguments, strerror(errno));

    const char *url = settings.database_url;
    Status status = url ? OK : private_postgres_start(cx, settings.data_dir, &url);
    if (status == OK)
        status = dump_restore(cx, url, file);
    close(file);
    if (status == OK)
        printf(
            "The database is restored into %s. Start firn with the master key that it had then.\n",
            settings.database_url ? "FIRN_DATABASE_URL" : settings.data_dir);
    return status;
}
