// For passes over a target that may have several samples a pixel. In texelFetch(), sample 0 stands where level 0 would.
#if SAMPLES > 1
#define Samples sampler2DMSArray
#else
#define Samples sampler2DArray
#endif
