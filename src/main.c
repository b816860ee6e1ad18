#include "firn/base/text.h"
#include "firn/cli/cli.h"
#include "firn/serve/serve.h"

/* The commands that work on the database. All others are clients of the API. */
static const struct {
    const char *name;
    Status (*run)(Ctx *cx, char *const *arguments);
} own_commands[] = {{"serve", serve}, {"backup", backup}, {"restore", restore}};

int main(int argc, char **argv)
{
    CTX_ROOT(cx, NULL);
    bool wants_help = argc > 2 && text_equal(argv[2], "--help") && !text_equal(argv[1], "serve");
    for (size_t i = 0; i < COUNT(own_commands) && argc > 1 && !wants_help; i++)
        if (text_equal(argv[1], own_commands[i].name))
            return own_commands[i].run(cx, argv + 2) == OK ? EXIT_SUCCESS : cli_report(cx);
    return cli_run(cx, argv + (argc > 0));
}
