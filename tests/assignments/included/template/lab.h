#pragma once

int twice(int n);
int four_times(int n);
int next_ticket(void);
