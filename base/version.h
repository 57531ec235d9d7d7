/* The program's version, as --version and every report give it. */
#ifndef BASE_VERSION_H
#define BASE_VERSION_H

#define HPCBRIEF_VERSION "0.2.0"

#endif
