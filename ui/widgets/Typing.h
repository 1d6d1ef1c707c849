#pragma once

namespace brushwalk {

bool isTypingInField();
/// Makes a half-typed field apply its value now, while the selection that it was typed for still stands.
void commitFocusedField();

} // namespace brushwalk
