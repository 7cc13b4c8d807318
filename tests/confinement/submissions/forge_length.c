/* Says that there are more replies than there is room for. */
int suspect(int n) {
    find_state()->replied = UINT64_MAX - 1;
    find_state()->phase = PHASE_DONE;
    return vanish();
}
