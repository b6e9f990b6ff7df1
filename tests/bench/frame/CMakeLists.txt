if(ORBCADE_CLIENT)
  orbcade_benchmark(frame orbcade_app)
endif()
