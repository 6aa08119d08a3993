// As much of Arduino as the sketch uses. board.cpp supplies it.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstring>

enum { LOW, HIGH, INPUT, OUTPUT };

uint32_t micros();
inline uint32_t millis() { return micros() / 1000; }
void delayMicroseconds(uint32_t time);
inline void delay(uint32_t time) { delayMicroseconds(1000 * time); }
inline void pinMode(uint8_t, int) {}
void digitalWrite(uint8_t pin, int level);
int digitalRead(uint8_t pin);

static struct {
  void begin(long) {}
  void println(const char *line) { printf("%s\r\n", line); }
} Serial;
