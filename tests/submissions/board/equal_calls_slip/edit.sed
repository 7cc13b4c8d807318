# all_have_value skips the last element, and all_equal calls it.
# Scores: all_have_value=0
# From: plain
/^bool all_have_value/,/^}/s/i < length/i < length - 1/
/^bool all_equal/,/^}/c\
bool all_equal(const int *list, int length) {\
    for (int i = 1; i < length; i++) {\
        if (list[i] != list[0]) {\
            return false;\
        }\
    }\
    return all_have_value(list, length);\
}
