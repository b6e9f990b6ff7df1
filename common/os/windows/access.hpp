// Windows' lists of who may use a file.
#pragma once

#include <windows.h>

namespace orbcade {

// This user, the system and its administrators. What is made in a folder takes it on.
SECURITY_ATTRIBUTES* private_access();

}  // namespace orbcade
