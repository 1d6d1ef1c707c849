// Debian's Qt is built without the thread sanitizer, which therefore misses the order that Qt's own locks give. The
// linker sends our calls of the three functions that hand work to another thread through here, to tell it.

#include <QCoreApplication>
#include <QThreadPool>

#include <functional>
#include <utility>

#define INVOKE "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv"
#define START "_ZN11QThreadPool5startESt8functionIFvvEEi"
#define WAIT "_ZN11QThreadPool11waitForDoneEi"

namespace brushwalk::test {

/// All that a thread has done before `release` comes before all that another does after `acquire` of the same address.
void release(void* address) asm("__tsan_release");
void acquire(void* address) asm("__tsan_acquire");

using Slot = QtPrivate::QSlotObjectBase;
bool realInvoke(QObject* receiver, Slot* slot, Qt::ConnectionType type, void* result) asm("__real_" INVOKE);
bool invoke(QObject* receiver, Slot* slot, Qt::ConnectionType type, void* result) asm("__wrap_" INVOKE);
void start(QThreadPool* pool, std::function<void()> work, int priority) asm("__wrap_" START);
bool realWait(QThreadPool* pool, int milliseconds) asm("__real_" WAIT);
bool wait(QThreadPool* pool, int milliseconds) asm("__wrap_" WAIT);

namespace {

/// `data` is the receiver, the event and the result.
bool noteDelivery(void** data)
{
    if (static_cast<const QEvent*>(data[1])->type() == QEvent::MetaCall) {
        acquire(data[0]);
    }
    return false;
}

[[maybe_unused]] const bool notesDeliveries = QInternal::registerCallback(QInternal::EventNotifyCallback, noteDelivery);

/// A queued call. Whichever thread lets go of it last destroys it, by a count of Qt's own.
class Delivery : public Slot {
public:
    explicit Delivery(Slot* call) : Slot(&Delivery::handle), m_call(call) {}

private:
    static void handle(int operation, Slot* self, QObject* receiver, void** arguments, bool* /*isEqual*/)
    {
        auto* const delivery = static_cast<Delivery*>(self);
        if (operation == Call) {
            delivery->m_call->call(receiver, arguments);
            release(delivery);
        } else if (operation == Destroy) {
            acquire(delivery);
            delivery->m_call->destroyIfLastRef();
            delete delivery;
        }
    }

    Slot* m_call;
};

/// One job of a pool. Each of our pools has one thread, so its jobs follow each other.
class Job : public QRunnable {
public:
    Job(QThreadPool* pool, std::function<void()> work) : m_pool(pool), m_work(std::move(work)) {}

    void run() override
    {
        acquire(this);
        acquire(m_pool);
        std::exchange(m_work, {})();
        release(m_pool);
    }

private:
    QThreadPool* m_pool;
    std::function<void()> m_work;
};

} // namespace

bool invoke(QObject* receiver, Slot* slot, Qt::ConnectionType type, void* result)
{
    auto* const delivery = new Delivery(slot);
    release(receiver);
    return realInvoke(receiver, delivery, type, result);
}

void start(QThreadPool* pool, std::function<void()> work, int priority)
{
    auto* const job = new Job(pool, std::move(work));
    release(job);
    pool->start(job, priority);
}

bool wait(QThreadPool* pool, int milliseconds)
{
    const bool done = realWait(pool, milliseconds);
    acquire(pool);
    return done;
}

} // namespace brushwalk::test
