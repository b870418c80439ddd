// Records the scripted game under the classic rule book, which uses every field that Outlast adds
// to the format, as DIRECTORY/classic.battle.gz.
#include "arena/recording/recording.h"
#include "script.h"

int main(int argc, char **argv) {
    OlError error = {"usage: record_script DIRECTORY"};
    OlRecorder *recorder = argc == 2 ? ol_recorder_open(argv[1], "classic", &error) : NULL;
    if (recorder) {
        Script script = script_default();
        script.rules = ol_classic_rules(800, 600);
        script_play(&script, ol_recorder_sink(recorder));
        if (ol_recorder_close(recorder, &error)) {
            return 0;
        }
    }
    fprintf(stderr, "%s\n", error.text);
    return 1;
}
