#include "ui/walktest/TimelineBar.h"

#include "ui/walktest/TimelinePlot.h"
#include "ui/widgets/Fields.h"

#include <QAction>

namespace brushwalk {
namespace {

QComboBox* makeSpeedChooser(PlayMode& play)
{
    auto* chooser = new QComboBox;
    chooser->setObjectName("playSpeed");
    chooser->setToolTip(QWidget::tr("Playback speed ([ and ])"));
    chooser->setFocusPolicy(Qt::NoFocus);
    for (const double speed : playSpeeds) {
        chooser->addItem(QString("× %1").arg(speed), speed);
    }
    const auto display = [&play, chooser] { chooser->setCurrentIndex(chooser->findData(play.speed())); };
    display();
    QObject::connect(&play, &PlayMode::phaseChanged, chooser, display);
    QObject::connect(chooser, &QComboBox::activated, chooser,
                     [&play, chooser] { play.setSpeed(chooser->currentData().toDouble()); });
    return chooser;
}

} // namespace

QWidget* makeTimelineBar(PlayMode& play, const QList<QAction*>& actions)
{
    auto* bar = new QWidget;
    auto* grid = new QGridLayout(bar);
    grid->setContentsMargins(4, 3, 0, 1);
    grid->setSpacing(1);
    int column = 0;
    for (QAction* action : actions) {
        auto* button = new QToolButton;
        button->setObjectName(action->objectName() + "Button");
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        button->setIconSize({20, 20});
        button->setFocusPolicy(Qt::NoFocus);
        grid->addWidget(button, 0, column++);
    }
    QLabel* const clock = remark();
    clock->setObjectName("tickLabel");
    clock->setWordWrap(false);
    clock->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* second = new QHBoxLayout;
    second->setSpacing(6);
    second->addWidget(makeSpeedChooser(play));
    second->addWidget(clock, 1);
    grid->addLayout(second, 1, 0, 1, column);
    grid->addWidget(new TimelinePlot(play), 0, column, 2, 1);
    grid->setColumnStretch(column, 1);

    const auto display = [&play, clock] {
        const Timeline* const timeline = play.timeline();
        clock->setText(timeline != nullptr ? QWidget::tr("tick %1 / %2").arg(timeline->tick()).arg(timeline->length())
                                           : "");
    };
    QObject::connect(&play, &PlayMode::tickChanged, clock, display);
    QObject::connect(&play, &PlayMode::timelineReset, clock, display);
    return bar;
}

} // namespace brushwalk
