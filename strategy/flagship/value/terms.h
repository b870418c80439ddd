// A worth in points of our score, as the named terms that add up to it.
#ifndef OUTLAST_FLAGSHIP_VALUE_TERMS_H
#define OUTLAST_FLAGSHIP_VALUE_TERMS_H

#include <outlast/command.h>

enum { OL_MAX_TERMS = 8 };

// All zero is worth nothing.
typedef struct OlTerms {
    int count;
    struct OlTerm {
        const char *name; // a literal
        double points;
    } items[OL_MAX_TERMS];
} OlTerms;

// Adds to the term of that name, which is new if need be.
void ol_terms_add(OlTerms *terms, const char *name, double points);

// Adds each of `more`, times `scale`.
void ol_terms_add_all(OlTerms *terms, OlTerms more, double scale);

double ol_terms_total(OlTerms terms);

// Logs a line such as "hit +14.20: damage +10.00, energy +4.20".
void ol_terms_log(OlTerms terms, const char *title, OlCommand *command);

#endif
