/* Secrets that are kept in the environment or in files. */
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "firn/base/text.h"
#include "firn/model/refusal.h"
#include "firn/store/vault.h"

enum { MAX_FILE = 16384 };

static const char *from_env(const Vault *vault, const char *name)
{
    /* libpq reads firn's own password from the PG variables. */
    if (!vault->env_prefix || !text_starts(name, vault->env_prefix) ||
        !text_only(name, ALPHANUMERIC "_") || text_starts(name, "PG"))
        return NULL;
    EACH (own, vault->own_variables)
        if (text_equal(*own, name))
            return NULL;
    return getenv(name);
}

/* With no link and no "..". NULL if nothing is there. */
static const char *real_path(Arena *arena, const char *path)
{
    return path ? arena_defer(arena, free, realpath(path, NULL)) : NULL;
}

static bool is_below(const char *path, const char *dir)
{
    return path && dir && text_starts(path, dir) && path[strlen(dir)] == '/';
}

static const char *read_text(Arena *arena, const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (fd < 0)
        return NULL;
    char *text = arena_alloc(arena, MAX_FILE + 2);
    struct stat file;
    ssize_t length =
        fstat(fd, &file) == 0 && S_ISREG(file.st_mode) ? read(fd, text, MAX_FILE + 1) : -1;
    close(fd);
    if (length < 0 || length > MAX_FILE || strlen(text) != (size_t)length)
        return NULL;
    while (length > 0 && strchr("\r\n", text[length - 1]))
        text[--length] = '\0';
    return text;
}

static const char *from_file(Arena *arena, const Vault *vault, const char *given)
{
    const char *dir = real_path(arena, vault->dir), *own = real_path(arena, vault->data_dir);
    if (!dir)
        return NULL;
    const char *path =
        real_path(arena, *given == '/' ? given : arena_printf(arena, "%s/%s", dir, given));
    if (!is_below(path, dir) || (is_below(path, own) && !is_below(dir, own)))
        return NULL;
    return read_text(arena, path);
}

/* The master key may well be mounted beside the other secrets. */
static bool is_usable(Arena *arena, const Vault *vault, const char *text)
{
    return text && *text && text_equal(text, text_valid(arena, text)) &&
           !strstr(text, base64_encode(arena, vault->key)) &&
           !(vault->next_key.length && strstr(text, base64_encode(arena, vault->next_key)));
}

Status vault_resolve(Ctx *cx, const Vault *vault, json_t *secrets, json_t **out)
{
    *out = json_own(cx->arena, json_copy(secrets));
    const char *name;
    json_t *secret;
    json_object_foreach (secrets, name, secret) {
        if (json_is_string(secret))
            continue;
        const char *variable = json_get_text(secret, "env");
        const char *text = variable ? from_env(vault, variable)
                                    : from_file(cx->arena, vault, json_get_text(secret, "file"));
        /* One answer for "absent" and "forbidden", so that nobody can probe for what exists. */
        if (!is_usable(cx->arena, vault, text))
            return REFUSE(cx, arena_printf(cx->arena, "/%s", name),
                          variable ? "Its name must start with the service's "
                                     "FIRN_SECRET_ENV_PREFIX, and not be one of firn's own."
                                   : "It must be a text file under the service's FIRN_SECRET_DIR, "
                                     "and not one of firn's own.",
                          "names a %s that is missing, empty or not allowed",
                          variable ? "variable" : "file");
        json_object_set_new(*out, name, json_string(text));
    }
    return OK;
}
