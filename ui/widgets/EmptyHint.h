#pragma once

#include <QAbstractItemView>

namespace brushwalk {

/// Shows the text in the middle of a list while that has no rows but the `standingRows` that it always has.
void hintWhileEmpty(QAbstractItemView& list, const QString& text, int standingRows = 0);

} // namespace brushwalk
