// Highway compiles this once for each target, so the guard toggles.
#if defined(LIGHTBAKE_FLOAT_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef LIGHTBAKE_FLOAT_LANES
#undef LIGHTBAKE_FLOAT_LANES
#else
#define LIGHTBAKE_FLOAT_LANES
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lightbake::lighting::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 16>;
using IntTag = hn::RebindToSigned<Tag>;
using Floats = hn::Vec<Tag>;

HWY_INLINE Floats all(float value) {
    return hn::Set(Tag(), value);
}

HWY_INLINE Floats atLeastZero(Floats value) {
    return hn::Max(value, hn::Zero(Tag()));
}

}  // namespace lightbake::lighting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
