#include "ui/views/LightProgress.h"

#include "ui/widgets/Fields.h"

#include <QPointer>

namespace brushwalk {

QWidget* makeLightProgress(SceneView* view)
{
    const QPointer<QLabel> label = remark();
    label->setObjectName("lightProgress");
    label->setWordWrap(false);
    label->hide();
    if (view != nullptr) {
        view->setLightWatcher([label](double share) {
            if (label != nullptr) {
                label->setText(QLabel::tr("Bouncing light: %1%").arg(static_cast<int>(share * 100)));
                label->setVisible(share < 1);
            }
        });
    }
    return label;
}

} // namespace brushwalk
