#pragma once

#include "runtime/render/SceneView.h"

#include <QTest>

#include <memory>
#include <stdexcept>

namespace brushwalk::test {

/// What the view shows now. Throws when no frame comes.
inline QImage frameOf(SceneView& view)
{
    const auto image = std::make_shared<QImage>();
    view.capture([image](const QImage& captured) { *image = captured; });
    return QTest::qWaitFor([&] { return !image->isNull(); }, 60000) ? *image : throw std::runtime_error("no frame");
}

} // namespace brushwalk::test
