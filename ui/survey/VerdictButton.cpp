#include "ui/survey/VerdictButton.h"

#include "editor/survey/report/SurveyReport.h"
#include "ui/widgets/Theme.h"

#include <QPainter>

namespace brushwalk {
namespace {

const QString verdictSeparator = QStringLiteral("  ·  ");

} // namespace

QPalette::ColorRole verdictRoleOf(const SurveyRunner& runner)
{
    const Survey* const survey = runner.survey();
    if (survey == nullptr || runner.isOutdated()) {
        return QPalette::PlaceholderText;
    }
    const Verdict verdict = overallVerdictOf(*survey);
    if (verdict == Verdict::Faulty) {
        return faultRole;
    }
    return verdict == Verdict::Fine && survey->hasGoal ? successRole : QPalette::WindowText;
}

VerdictButton::VerdictButton(const SurveyRunner& runner) : m_runner(runner)
{
    setObjectName("liveVerdict");
    setFocusPolicy(Qt::NoFocus);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&runner, &SurveyRunner::statusChanged, this, &VerdictButton::display);
    hide();
}

void VerdictButton::display()
{
    const Survey* const survey = m_runner.survey();
    QString tip = tr("Click to show the Survey dock");
    const QString work = m_runner.isHeldUp() ? tr("waiting") : tr("surveying…");
    if (survey == nullptr) {
        m_verdict = tr("No verdict yet");
        m_state = work;
    } else if (m_runner.isOutdated()) {
        m_verdict = tr("Out of date");
        m_state = m_runner.isAsked() || (m_runner.isLive() && m_runner.isBusy()) ? work : tr("not surveyed");
        tip = tr("Before the latest edits: %1").arg(QString::fromStdString(shortVerdictOf(*survey)));
    } else {
        m_verdict = QString::fromStdString(shortVerdictOf(*survey));
        const bool isRed = verdictRoleOf(m_runner) == faultRole;
        const QString settled = survey->complete || isRed ? tr("confirmed") : tr("see why");
        m_state = m_runner.isConfirmed() ? settled : tr("not yet confirmed");
        if (isRed && m_runner.regression().size() > 0) {
            m_state += verdictSeparator + tr("see what was lost");
            tip = tr("Click to list what was lost, go there and watch the proof");
        } else if (isRed) {
            tip = tr("Click to go to the first fault and watch its proof");
        }
    }
    setText(m_verdict + verdictSeparator + m_state);
    setToolTip(tip);
    setForegroundRole(verdictRoleOf(m_runner));
    setHidden(survey == nullptr && !m_runner.isBusy());
    update();
}

QSize VerdictButton::sizeHint() const
{
    const int height = fontMetrics().height() + 2;
    return {fontMetrics().horizontalAdvance(text()) + 2 * height, height};
}

QSize VerdictButton::minimumSizeHint() const
{
    const int height = sizeHint().height();
    return {5 * height, height};
}

void VerdictButton::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor ink = palette().color(foregroundRole());
    const double radius = height() / 2.0;
    QColor plate = ink;
    plate.setAlpha(underMouse() ? 52 : 26);
    painter.setPen(Qt::NoPen);
    painter.setBrush(plate);
    painter.drawRoundedRect(rect(), radius, radius);

    // The dot is a ring until the result is confirmed.
    painter.setPen(QPen(ink, 1.5));
    painter.setBrush(m_runner.isConfirmed() ? QBrush(ink) : QBrush());
    painter.drawEllipse(QPointF(radius * 1.3, radius), radius * 0.42, radius * 0.42);

    QRect room = rect().adjusted(height() * 5 / 4, 0, -height() / 3, 0);
    const auto write = [&](const QString& words, const QColor& color) {
        painter.setPen(color);
        painter.drawText(room, Qt::AlignVCenter, fontMetrics().elidedText(words, Qt::ElideRight, room.width()));
        room.setLeft(room.left() + fontMetrics().horizontalAdvance(words));
    };
    write(m_verdict, ink);
    write(verdictSeparator + m_state, palette().color(QPalette::PlaceholderText));
}

} // namespace brushwalk
