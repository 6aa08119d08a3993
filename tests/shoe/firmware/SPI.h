#pragma once

#include "Arduino.h"

enum { MSBFIRST, SPI_MODE0 };

struct SPISettings {
  SPISettings(long, int, int) {}
};

uint8_t exchangeByte(uint8_t byte);

static struct {
  void begin() {}
  void beginTransaction(SPISettings) {}
  void endTransaction() {}
  uint8_t transfer(uint8_t byte) { return exchangeByte(byte); }
} SPI;
