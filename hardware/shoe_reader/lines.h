// The lines that go to the tablet: $KIND,DETAIL*CRC
#pragma once

#include <Arduino.h>

struct Uid {
  uint8_t length;
  uint8_t bytes[10];

  bool operator==(const Uid &other) const { return length == other.length && !memcmp(bytes, other.bytes, length); }
};

// CRC-16/CCITT-FALSE: polynomial 0x1021, starting from 0xFFFF.
inline uint16_t lineCrc(const char *text) {
  uint16_t crc = 0xFFFF;
  for (; *text; text++) {
    crc ^= static_cast<uint16_t>(*text) << 8;
    for (uint8_t bit = 0; bit < 8; bit++) crc = crc & 0x8000 ? (crc << 1) ^ 0x1021 : crc << 1;
  }
  return crc;
}

inline void printLine(const char *kind, const char *detail) {
  char body[32], line[40];
  snprintf(body, sizeof body, "%s,%s", kind, detail);
  snprintf(line, sizeof line, "$%s*%04X", body, lineCrc(body));
  Serial.println(line);
}

inline void printTag(const Uid &uid) {
  char hex[2 * sizeof uid.bytes + 1] = "";
  for (uint8_t i = 0; i < uid.length; i++) snprintf(hex + 2 * i, 3, "%02X", uid.bytes[i]);
  printLine("TAG", hex);
}
