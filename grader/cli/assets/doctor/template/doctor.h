#pragma once

int right(int n);
int wrong(int n);
int overrun(int n);
int overflow(int n);
int leaky(int n);
int misspelt(int n);
