/* Drives Firefox over Marionette, on a loopback port that it picks and writes into its profile. */
#include "support/engine.h"

#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>

/* No name is ever looked up, and the services that would try are off. */
static const char PREFERENCES[] =
    "user_pref('marionette.port', 0);\n"
    "user_pref('network.dns.disabled', true);\n"
    "user_pref('network.trr.mode', 5);\n"
    "user_pref('network.proxy.type', 0);\n"
    "user_pref('network.captive-portal-service.enabled', false);\n"
    "user_pref('network.connectivity-service.enabled', false);\n"
    "user_pref('services.settings.server', 'data:,#remote-settings-dummy/v1');\n"
    "user_pref('app.normandy.enabled', false);\n"
    "user_pref('datareporting.healthreport.uploadEnabled', false);\n"
    "user_pref('dom.push.connection.enabled', false);\n"
    "user_pref('browser.newtabpage.enabled', false);\n"
    "user_pref('browser.newtab.preload', false);\n"
    "user_pref('dom.ipc.processPrelaunch.enabled', false);\n"
    "user_pref('toolkit.legacyUserProfileCustomizations.stylesheets', true);\n";

/* Without this, a window cannot be as narrow as a phone. */
static const char WINDOW_STYLE[] = ":root { min-width: 0 !important; }\n"
                                   "#navigator-toolbox { display: none !important; }\n";

/* A message is its length, a colon, and JSON. */
static void receive(Browser *browser) {
    char *length = NULL;
    size_t room = 0;
    size_t size =
        getdelim(&length, &room, ':', browser->channel) > 0 ? strtoul(length, NULL, 10) : 0;
    free(length);
    g_autofree char *text = g_malloc(size);
    json_decref(browser->message);
    browser->message = json_loadb(text, fread(text, 1, size, browser->channel), 0, NULL);
    if (browser->message == NULL) {
        fail_msg("Firefox does not answer");
    }
}

/* Releases `params`. The reply lasts until the next, and is NULL for an error. */
static json_t *ask(Browser *browser, const char *method, json_t *params) {
    json_auto_t *request = json_pack("[iiso]", 0, ++browser->last_id, method, params);
    g_autofree char *text = json_dumps(request, JSON_COMPACT);
    const char *packet = format("%zu:%s", strlen(text), text);
    browser_send(browser, packet, strlen(packet));
    receive(browser);
    return json_is_null(json_array_get(browser->message, 2)) ? json_array_get(browser->message, 3)
                                                             : NULL;
}

static json_t *command(Browser *browser, const char *method, json_t *params) {
    json_t *result = ask(browser, method, params);
    if (result == NULL) {
        fail_msg("%s failed: %s", method, json_dumps(browser->message, 0));
    }
    return result;
}

/* Firefox outlives a closed channel, and so would outlive a test that crashed. */
static void end_with_parent(void *unused G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static void spawn(Browser *browser, const char *profile) {
    write_file(profile, "user.js", PREFERENCES);
    write_file(profile, "chrome/userChrome.css", WINDOW_STYLE);
    const char *program = g_getenv("FIREFOX") != NULL ? g_getenv("FIREFOX") : "firefox-esr";
    const char *const *argv =
        LIST("env", format("HOME=%s", profile), "MOZ_REMOTE_SETTINGS_DEVTOOLS=1", program,
             "--headless", "--marionette", "--no-remote", "--profile", profile, "about:blank");
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                        G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    assert_true(g_spawn_async(NULL, (char **)argv, NULL, flags, end_with_parent, NULL,
                              &browser->pid, NULL));
}

static in_port_t await_port(const char *profile) {
    const char *path = format("%s/MarionetteActivePort", profile);
    for (int i = 0; i < PATIENCE_SECONDS * (G_USEC_PER_SEC / POLL_MICROSECONDS); i++) {
        g_autofree char *text = NULL;
        if (g_file_get_contents(path, &text, NULL, NULL) && *text != '\0') {
            return (in_port_t)strtoul(text, NULL, 10);
        }
        g_usleep(POLL_MICROSECONDS);
    }
    fail_msg("Firefox does not start");
    return 0;
}

static void start(Browser *browser) {
    const char *profile = scratch_folder();
    spawn(browser, profile);
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons(await_port(profile)),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int channel = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(connect(channel, (struct sockaddr *)&address, sizeof address), 0);
    browser_connect(browser, channel);
    receive(browser); /* its greeting */
    command(browser, "WebDriver:NewSession", json_object());
}

static void quit(Browser *browser) {
    command(browser, "Marionette:Quit", json_object());
}

static void visit(Browser *browser, const char *url) {
    command(browser, "WebDriver:Navigate", json_pack("{ss}", "url", url));
}

static const char *eval(Browser *browser, const char *expression) {
    json_t *script = json_pack("{ss s[]}", "script", format("return %s", expression), "args");
    return string_of(ask(browser, "WebDriver:ExecuteScript", script), "value");
}

/* WebDriver gives keys the codes of private characters. */
static const char *code_of(const char *key) {
    static const char *const CODES[][2] = {{"Enter", "\ue006"},      {"Escape", "\ue00c"},
                                           {"ArrowLeft", "\ue012"},  {"ArrowUp", "\ue013"},
                                           {"ArrowRight", "\ue014"}, {"ArrowDown", "\ue015"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CODES); i++) {
        if (strcmp(key, CODES[i][0]) == 0) {
            return CODES[i][1];
        }
    }
    return key;
}

static void press(Browser *browser, const char *key) {
    command(browser, "WebDriver:PerformActions",
            json_pack("{s[{ss ss s[{ss ss}{ss ss}]}]}", "actions", "type", "key", "id", "keyboard",
                      "actions", "type", "keyDown", "value", code_of(key), "type", "keyUp", "value",
                      code_of(key)));
}

static void resize(Browser *browser, int width) {
    command(browser, "WebDriver:SetWindowRect",
            json_pack("{si si}", "width", width, "height", WINDOW_HEIGHT));
}

static const char *print(Browser *browser) {
    json_t *a4_in_cm = json_pack("{s{sf sf}}", "page", "width", 21.0, "height", 29.7);
    return string_of(command(browser, "WebDriver:Print", a4_in_cm), "value");
}

const Engine FIREFOX = {start, quit, visit, eval, press, resize, print};
