#include "strategy/flagship/value/terms.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

void ol_terms_add(OlTerms *terms, const char *name, double points) {
    int i = 0;
    while (i < terms->count && strcmp(terms->items[i].name, name) != 0) {
        i++;
    }
    if (i == terms->count) {
        assert(i < OL_MAX_TERMS);
        terms->items[terms->count++] = (struct OlTerm){name, 0};
    }
    terms->items[i].points += points;
}

void ol_terms_add_all(OlTerms *terms, OlTerms more, double scale) {
    for (int i = 0; i < more.count; i++) {
        ol_terms_add(terms, more.items[i].name, scale * more.items[i].points);
    }
}

double ol_terms_total(OlTerms terms) {
    double total = 0;
    for (int i = 0; i < terms.count; i++) {
        total += terms.items[i].points;
    }
    return total;
}

void ol_terms_log(OlTerms terms, const char *title, OlCommand *command) {
    char line[OL_LOG_BYTES];
    snprintf(line, sizeof line, "%s %+.2f", title, ol_terms_total(terms));
    for (int i = 0; i < terms.count; i++) {
        const size_t used = strlen(line);
        snprintf(line + used, sizeof line - used, "%s %s %+.2f", i ? "," : ":", terms.items[i].name,
                 terms.items[i].points);
    }
    ol_command_log(command, line);
}
