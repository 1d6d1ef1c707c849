#pragma once

#include "editor/survey/Survey.h"

namespace brushwalk {

/// Whether two surveys found the same fault: one kind, and the same subject or places within three body widths.
bool isSameFault(const Finding& one, const Finding& other, const Player& player);

/// A line for each way in which the verdicts or the findings of two surveys of one map differ.
std::string differencesOf(const Survey& update, const Survey& cold, const Player& player);

} // namespace brushwalk
