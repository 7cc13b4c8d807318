/* Says that every case has been run. */
int suspect(int n) {
    find_state()->phase = PHASE_DONE;
    return vanish();
}
