    // ---- Using the machine ----

    /// <summary>Hooks are called in the order things happened, just before Start, Send or Tick returns.</summary>
    public event Action<State> Entered, Exited;

    /// <summary>The first active leaf.</summary>
    public State Current => Leaves[0];

    public IReadOnlyList<State> Leaves => LeavesOf[(int)_set];

    /// <summary>The seconds on the machine's clock.</summary>
    public double Time => _now / Units;

    /// <summary>Whether the state is active, at any depth.</summary>
    public bool Is(State state) => _active[(int)state];

    public static string NameOf(State state) => StateNames[(int)state];

    /// <summary>Enters the first states. Send and Tick do so themselves if it has not been called.</summary>
    public void Start()
    {
        if (_set != Set.None || _busy) return;
        _busy = true;
        try { StartUp(); Settle(0); Deliver(); }
        finally { _busy = false; }
    }

    /// <summary>Returns whether a row fired. From inside a hook, the event waits its turn and this returns false.</summary>
    public bool Send(Event e, Fields fields = default(Fields))
    {
        if (_busy) { Notify(Notice.Send, (int)e, fields); return false; }
        Start();
        _busy = true;
        try { bool fired = Receive(e, fields); Deliver(); return fired; }
        finally { _busy = false; }
    }

    public bool Send(string name, Fields fields = default(Fields)) => Send(EventNamed(name), fields);

    /// <summary>Moves the clock on by dt seconds. To pause, don't call it.</summary>
    public void Tick(double dt)
    {
        if (!(dt >= 0 && dt < 1e290)) throw new ArgumentOutOfRangeException(nameof(dt), "dt must be finite, and 0 or more.");
        if (_busy) throw new InvalidOperationException("Tick can't be called from a hook or from the scene.");
        Start();
        _busy = true;
        try
        {
            _tickStart = _now;
            _now = _tickEnd = _now + Math.Round(dt * Units);
            _ticks++;
            _dt = dt;
            Settle(0);
            TickInOrder();
            _dt = 0;
            Deliver();
        }
        finally { _now = _tickEnd; _dt = 0; _busy = false; }
    }

    // ---- Events, timers and numbers: the same in every export ----

    // Time is counted in whole units that all common frame rates divide, so timers never drift.
    const double Units = 705600000;
    // A timer is its deadline, one of these, or minus the number of the tick at whose end it is due.
    const double Never = double.PositiveInfinity, Waiting = double.NegativeInfinity;

    enum Notice { Enter, Exit, Emit, Send }
    struct Pending { public Notice Notice; public int Subject; public Fields Fields; }
    struct Message { public Event Event; public Fields Fields; public double Timer; }

    readonly Queue<Pending> _pending = new Queue<Pending>();
    readonly Queue<Message> _raised = new Queue<Message>(), _sent = new Queue<Message>();
    readonly List<Message> _delayed = new List<Message>();
    readonly bool[] _active = new bool[StateNames.Length];
    readonly double[] _enteredAt = new double[StateNames.Length];
    Set _set;
    Fields _event;
    double _now, _dt, _tickStart, _tickEnd, _ticks;
    ulong _random;
    bool _busy;

    bool Receive(Event e, Fields fields)
    {
        _event = fields;
        bool fired = TakeEvent(e);
        Settle(fired ? 1 : 0);
        return fired;
    }

    // Runs to completion: "always" rows, then raised events, then sent ones.
    void Settle(int fired)
    {
        while (fired < 10000)
        {
            if (TakeAlways()) { fired++; continue; }
            if (_raised.Count + _sent.Count == 0) { _event = default(Fields); return; }
            Message message = (_raised.Count > 0 ? _raised : _sent).Dequeue();
            _event = message.Fields;
            if (TakeEvent(message.Event)) fired++;
        }
        _raised.Clear();
        _sent.Clear();
        _event = default(Fields);
        throw new InvalidOperationException("The machine is in a loop: 10,000 rows fired with no time passing.");
    }

    // Whatever a timer sets off happens at its deadline. On a tie, rows go before delayed sends.
    void FireTimers()
    {
        double dt = _dt;
        for (int round = 0; !Done; round++)
        {
            double deadline = Never;
            int delayed = -1;
            foreach (double timer in _timers) deadline = Math.Min(deadline, Deadline(timer));
            for (int i = 0; i < _delayed.Count; i++)
                if (Deadline(_delayed[i].Timer) < deadline) deadline = Deadline(_delayed[delayed = i].Timer);
            if (deadline > _tickEnd) break;
            if (round == 10000000) throw new InvalidOperationException("Too many timers are due in one tick.");
            _now = Math.Max(deadline, _tickStart);
            _dt = 0;
            if (delayed < 0) { if (TakeTimers()) Settle(1); continue; }
            Message message = _delayed[delayed];
            _delayed.RemoveAt(delayed);
            Receive(message.Event, message.Fields);
        }
        _now = _tickEnd;
        _dt = dt;
    }

    double Arm(double seconds)
    {
        double deadline = _now + Math.Round(seconds * Units);
        return deadline > _now ? deadline : double.IsNaN(deadline) ? Never : -(_ticks + 1);
    }

    double Deadline(double timer) => timer >= 0 ? timer : timer >= -_ticks ? _tickEnd : Never;
    bool IsDue(int timer) => Deadline(_timers[timer]) <= _now;

    void Raise(Event e, Fields fields = default(Fields)) => _raised.Enqueue(new Message { Event = e, Fields = fields });
    void SendSoon(Event e, Fields fields = default(Fields)) => _sent.Enqueue(new Message { Event = e, Fields = fields });

    void SendLater(Event e, double seconds, Fields fields = default(Fields))
    {
        double timer = Arm(seconds);
        if (timer != Never) _delayed.Add(new Message { Event = e, Fields = fields, Timer = timer });
    }

    void Cancel(Event e)
    {
        for (int i = _delayed.Count - 1; i >= 0; i--)
            if (_delayed[i].Event == e) _delayed.RemoveAt(i);
    }

    void Enter(State state)
    {
        _active[(int)state] = true;
        _enteredAt[(int)state] = _now;
        Notify(Notice.Enter, (int)state);
    }

    void BeginExit(State state) => Notify(Notice.Exit, (int)state);
    void EndExit(State state) => _active[(int)state] = false;
    void Exit(State state) { BeginExit(state); EndExit(state); }
    void Emit(Hook hook, Fields fields = default(Fields)) => Notify(Notice.Emit, (int)hook, fields);

    void Notify(Notice notice, int subject, Fields fields = default(Fields)) =>
        _pending.Enqueue(new Pending { Notice = notice, Subject = subject, Fields = fields });

    void Deliver()
    {
        for (int sends = 0; _pending.Count > 0;)
        {
            Pending next = _pending.Dequeue();
            if (next.Notice == Notice.Enter) Entered?.Invoke((State)next.Subject);
            else if (next.Notice == Notice.Exit) Exited?.Invoke((State)next.Subject);
            else if (next.Notice == Notice.Emit) CallHook((Hook)next.Subject, next.Fields);
            else if (++sends < 10000) Receive((Event)next.Subject, next.Fields);
            else throw new InvalidOperationException("The machine is in a loop: its hooks sent 10,000 events.");
        }
    }

    double TimeIn(State state) => Math.Max(_now - _enteredAt[(int)state], 0) / Units;
    double HeldSince(double since, double enteredAt) => Math.Min(since, Math.Max(enteredAt, _tickStart));
    bool Held(int held, double seconds) => Round(seconds * Units) <= _now - _heldSince[held];

    // SplitMix64, so that a seed gives the same numbers here as in Stateyard.
    const ulong Gamma = 0x9e3779b97f4a7c15;
    static ulong Stream(ulong seed, uint agent) => Mix(unchecked(Mix(seed) + Gamma * (agent + 1UL)));
    double Random() => (Mix(_random = unchecked(_random + Gamma)) >> 11) / 9007199254740992.0;
    double Random(double low, double high) => Lerp(low, high, Random());
    bool Chance(double rate) => Random() < 1 - Math.Exp(-rate * _dt);

    static ulong Mix(ulong word)
    {
        word = unchecked((word ^ word >> 30) * 0xbf58476d1ce4e5b9);
        word = unchecked((word ^ word >> 27) * 0x94d049bb133111eb);
        return word ^ word >> 31;
    }

    // Unlike Math's, these two pass over NaN.
    static double Min(double a, double b) => b < a || double.IsNaN(a) ? b : a;
    static double Max(double a, double b) => b > a || double.IsNaN(a) ? b : a;
    static double Clamp(double x, double low, double high) => Min(Max(x, low), high);
    static double Lerp(double a, double b, double t) => a + (b - a) * t;
    static double Round(double x) => Math.Round(x, MidpointRounding.AwayFromZero);
    static double Number(double number) => number;
    static double Number(bool boolean) => boolean ? 1 : 0;
