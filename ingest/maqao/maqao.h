/*
 * MAQAO's output: the folder of a ONE View experiment, the stand-alone tables of LProf and CQA, and
 * tables like them from any other tool. docs/maqao.md describes all three.
 */
#ifndef INGEST_MAQAO_MAQAO_H
#define INGEST_MAQAO_MAQAO_H

#include "ingest/reader.h"

extern const Reader maqao_reader;

#endif
