from learnscope.base import threads


def test_threads_keep_within_a_container_s_quota(monkeypatch, request):
    """joblib reads the quota from the container's cgroup."""
    monkeypatch.setattr("numba.config.NUMBA_NUM_THREADS", 64)
    monkeypatch.setattr("joblib.cpu_count", lambda: 3)
    threads._usable_cores.cache_clear()
    request.addfinalizer(threads._usable_cores.cache_clear)
    assert threads.thread_count() == 3
    monkeypatch.setattr("numba.config.NUMBA_NUM_THREADS", 2)
    assert threads.thread_count() == 2
